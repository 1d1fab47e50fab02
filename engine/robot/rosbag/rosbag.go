// Package rosbag reads Nav2's log topics from a bag of rosbag2, with no need for ROS.
//
// A bag is a folder of numbered files, each in SQLite or MCAP and perhaps compressed as a whole. The metadata.yaml beside
// them is written last, so nothing here depends on it.
package rosbag

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bttui/engine/dialect"
	"bttui/engine/prose"
	"bttui/engine/robot"
	"bttui/engine/robot/dbfile"
	"bttui/engine/robot/topic"
)

// Feed reads a bag, or one file of it, which may still be recorded. It keeps a file open only while it reads.
type Feed struct {
	path     string
	progress func(done, total int64)
	bag      *bag
}

// New returns a feed that has read nothing. progress is told of the bytes that have been gone through, and may be nil.
func New(path string, progress func(done, total int64)) *Feed {
	if progress == nil {
		progress = func(int64, int64) {}
	}
	return &Feed{path: path, progress: progress, bag: newBag()}
}

// bag is what has been read so far.
type bag struct {
	files []*file
	// channels are the log topics, and others has the names of the rest.
	channels map[string]*channel
	others   map[string]bool
	release  dialect.Release
}

func newBag() *bag { return &bag{channels: map[string]*channel{}, others: map[string]bool{}} }

// Refresh implements topic.Feed. If the bag has been recorded again, it begins new streams.
func (f *Feed) Refresh() (topic.Contents, error) {
	listing, err := list(f.path)
	if err != nil {
		return f.bag.contents(nil), err
	}
	if !f.bag.isContinuedBy(listing.paths) {
		f.bag = newBag()
	}
	b := f.bag
	b.noteRelease(listing.distribution)
	for _, path := range listing.paths[len(b.files):] {
		b.files = append(b.files, &file{bag: b, path: path})
	}
	err = b.readOn(f.progress)
	contents := b.contents(listing.warnings)
	if err == nil && len(contents.Streams) == 0 {
		err = b.whyEmpty()
	}
	return contents, err
}

func (b *bag) isContinuedBy(paths []string) bool {
	if len(paths) < len(b.files) {
		return false
	}
	for i, file := range b.files {
		if file.path != paths[i] || file.isRead && !file.stamp.IsContinuedBy(dbfile.StampOf(file.path)) {
			return false
		}
	}
	return true
}

func (b *bag) readOn(progress func(done, total int64)) error {
	var done, total int64
	for _, file := range b.files {
		total += sizeOf(file.path)
	}
	for i, file := range b.files {
		isNew := !file.isRead
		err := file.readOn(func(position int64) { progress(done+position, total) })
		done += sizeOf(file.path)
		if isNew && file.trouble != nil && i < len(b.files)-1 {
			err = errors.Join(err, b.addGap(file.trouble))
		}
		if err != nil {
			return err
		}
	}
	var err error
	for _, channel := range b.channels {
		err = errors.Join(err, channel.flush())
	}
	return err
}

// channelFor returns nil for a topic of another type than the log's.
func (b *bag) channelFor(name, messageType string) *channel {
	if !strings.HasSuffix(messageType, "/BehaviorTreeLog") {
		b.others[name] = true
		return nil
	}
	if b.channels[name] == nil {
		b.channels[name] = &channel{stream: &topic.Stream{Name: name}}
	}
	return b.channels[name]
}

// addGap is for damage that may have cost any topic some messages.
func (b *bag) addGap(fault error) (err error) {
	for _, channel := range b.channels {
		err = errors.Join(err, channel.addGap(robot.DamagedLog, fault))
	}
	return err
}

// noteRelease passes over a name that is no release, such as that of the tool that wrote the bag.
func (b *bag) noteRelease(name string) {
	if release, err := dialect.ParseRelease(name); err == nil {
		b.release = release
	}
}

func (b *bag) contents(warnings []string) topic.Contents {
	contents := topic.Contents{Release: b.release, Warnings: slices.Concat(b.troubles(), warnings)}
	for _, name := range slices.Sorted(maps.Keys(b.channels)) {
		if stream := b.channels[name].stream; len(stream.Changes) > 0 {
			contents.Streams = append(contents.Streams, stream)
		}
	}
	return contents
}

func (b *bag) troubles() (sentences []string) {
	for _, file := range b.files {
		if file.trouble != nil {
			sentences = append(sentences, fmt.Sprintf("The bag is cut off or damaged, unless it is still being recorded: %v. The rest is good.", file.trouble))
		}
	}
	return sentences
}

// whyEmpty says what a bag with no transitions has instead.
func (b *bag) whyEmpty() error {
	const mostNamed = 30
	const howTo = "Record it with: ros2 bag record " + topic.UsualName
	for _, file := range b.files {
		if file.trouble != nil {
			return fmt.Errorf("it has no transitions before the place where it is cut off or damaged: %w", file.trouble)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.channels)) {
		if gaps := b.channels[name].stream.Gaps; len(gaps) > 0 {
			return fmt.Errorf("nothing on %s can be read: %w", name, gaps[0].Err)
		}
	}
	if len(b.channels) > 0 {
		return fmt.Errorf("it has no messages on %s: Nav2 publishes there only while it has a goal", prose.List(slices.Sorted(maps.Keys(b.channels)), mostNamed))
	}
	has := "no topics at all"
	if len(b.others) > 0 {
		has = "only " + prose.List(slices.Sorted(maps.Keys(b.others)), mostNamed)
	}
	return fmt.Errorf("it has no topic of Nav2's type BehaviorTreeLog, but %s. %s", has, howTo)
}
