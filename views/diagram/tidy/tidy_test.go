package tidy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBoxes(random *rand.Rand, count int) []Box {
	boxes := make([]Box, count)
	var path []int
	for i := range boxes {
		boxes[i] = Box{Width: 1 + random.IntN(20), Height: 1 + random.IntN(6)}
		if i > 0 {
			path = path[:max(1, len(path)-random.IntN(3))]
			boxes[i].Parent = path[len(path)-1]
		}
		path = append(path, i)
	}
	return boxes
}

func TestBoxesAndEdgesKeepApart(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		boxes := randomBoxes(random, 1+random.IntN(60))
		spacing := Spacing{Across: random.IntN(3), Down: 1 + random.IntN(2), Levelled: seed%2 == 0}
		width, height := Arrange(boxes, spacing)
		// Each family's edges take a strip that reaches from its first child to its last.
		strips := map[int]Box{}
		for i, box := range boxes {
			if box.X < 0 || box.X+box.Width > width || box.Bottom() > height {
				t.Fatalf("seed %d: %v is outside %d×%d", seed, box, width, height)
			}
			for _, earlier := range boxes[:i] {
				if overlap(earlier, box, spacing.Across) {
					t.Fatalf("seed %d: %v is too near to %v", seed, earlier, box)
				}
			}
			if i == 0 {
				continue
			}
			strip, begun := strips[box.Parent]
			if !begun {
				strip = Box{X: box.Centre(), Y: box.Y - spacing.Down, Height: spacing.Down}
			}
			strip.Width = box.Centre() - strip.X + 1
			strips[box.Parent] = strip
		}
		for parent, strip := range strips {
			if got, want := boxes[parent].Centre(), strip.X+(strip.Width-1)/2; got != want {
				t.Fatalf("seed %d: box %d is at %d, and the middle of its children at %d", seed, parent, got, want)
			}
			if slices.ContainsFunc(boxes, func(box Box) bool { return overlap(box, strip, 0) }) {
				t.Fatalf("seed %d: a box lies on the edges below box %d", seed, parent)
			}
		}
	}
}

func overlap(a, b Box, gap int) bool {
	return a.X < b.X+b.Width+gap && b.X < a.X+a.Width+gap && a.Y < b.Bottom() && b.Y < a.Bottom()
}

func TestALeafStandsMidwayBetweenWideSubtrees(t *testing.T) {
	boxes := []Box{{Width: 1}, {Width: 1}, {Parent: 1, Width: 21}, {Width: 1}, {Width: 1}, {Parent: 4, Width: 21}}
	for i := range boxes {
		boxes[i].Height = 1
	}
	width, height := Arrange(boxes, Spacing{Across: 1, Down: 1})
	if width != 43 || height != 5 || boxes[3].X != 21 {
		t.Errorf("the whole is %d×%d with the leaf at %d, want 43×5 and 21", width, height, boxes[3].X)
	}
}

func BenchmarkArrange(b *testing.B) {
	for _, count := range []int{500, 50_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			boxes := randomBoxes(rand.New(rand.NewPCG(1, 0)), count)
			for b.Loop() {
				Arrange(boxes, Spacing{Across: 1, Down: 1})
			}
		})
	}
}
