package link

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"bttui/engine"
	"bttui/engine/prose"
)

// Hooks is what is set on the robot, by its uids.
type Hooks struct {
	// Own gives, for each of this link's hooks, the result that it forces, or Idle if it pauses.
	Own     map[uint16]engine.Status
	Foreign []uint16
	// PausedAt is set while the robot waits at a hook. Of another client's, the robot tells only that it began.
	PausedAt *uint16
}

// hookTable is what a link knows of the robot's hooks. The robot does not tell clients apart, so a hook is this
// link's from just before it asks for it until it has seen it gone.
type hookTable struct {
	own      map[uint16]hook
	foreign  []hook
	pausedAt *uint16
}

// report returns a copy for another goroutine.
func (t *hookTable) report() Hooks {
	hooks := Hooks{Own: map[uint16]engine.Status{}, PausedAt: t.pausedAt}
	for uid, own := range t.own {
		hooks.Own[uid] = engine.Idle
		if own.result().Done() {
			hooks.Own[uid] = own.result()
		}
	}
	for _, other := range t.foreign {
		hooks.Foreign = append(hooks.Foreign, other.UID)
	}
	return hooks
}

func (t *hookTable) isOwn(uid uint16) bool {
	_, own := t.own[uid]
	return own
}

func (t *hookTable) isForeign(uid uint16) bool {
	return slices.ContainsFunc(t.foreign, func(h hook) bool { return h.UID == uid })
}

func (t *hookTable) isPausedAt(uid uint16) bool { return t.pausedAt != nil && *t.pausedAt == uid }

// foreignAreDormant reports whether other clients have hooks, and the robot has disabled them all.
func (t *hookTable) foreignAreDormant() bool {
	return len(t.foreign) > 0 && !slices.ContainsFunc(t.foreign, func(h hook) bool { return h.Enabled })
}

// sort divides the robot's list into this link's hooks and others'. One that has been replaced is no longer
// its own.
func (t *hookTable) sort(listed []hook) {
	stillOwn := map[uint16]hook{}
	t.foreign = nil
	for _, h := range listed {
		if own, known := t.own[h.UID]; known && own.isListedAs(h) {
			stillOwn[h.UID] = own
		} else {
			t.foreign = append(t.foreign, h)
		}
	}
	t.own = stillOwn
	// Nothing will tell of the end of another client's pause, so it is forgotten here.
	if t.pausedAt != nil && !t.isOwn(*t.pausedAt) {
		t.pausedAt = nil
	}
}

// fired takes in the robot's notice that it has come to a hook.
func (t *hookTable) fired(uid uint16) Answer {
	own, isOwn := t.own[uid]
	if isOwn && own.Once {
		delete(t.own, uid)
		return Answer{Kind: ResultForced, Result: own.result()}
	}
	isForeignPause := slices.ContainsFunc(t.foreign, func(h hook) bool { return h.UID == uid && h.Mode == pauseMode })
	if isOwn || isForeignPause {
		t.pausedAt = &uid
	}
	return Answer{}
}

// listHooks brings the table up to date.
func (w *worker) listHooks() error {
	listed, err := w.client.hooks()
	if err != nil {
		return err
	}
	if w.client.programID != w.programID {
		clear(w.hooks.own) // They ended with the program that they were set on.
	}
	w.hooks.sort(listed)
	return nil
}

func (w *worker) removeOwnHooks() error {
	if err := w.listHooks(); err != nil {
		return err
	}
	for _, uid := range slices.Sorted(maps.Keys(w.hooks.own)) {
		if err := w.removeOwnHook(uid); err != nil {
			return err
		}
	}
	return nil
}

// removeOwnHook takes a refusal to mean that the hook had gone already.
func (w *worker) removeOwnHook(uid uint16) error {
	if _, err := w.client.ask(removeHook(uid)); err != nil && !isRefusal(err) {
		return err
	}
	delete(w.hooks.own, uid)
	if w.hooks.isPausedAt(uid) {
		w.hooks.pausedAt = nil
	}
	return nil
}

// leave removes this link's hooks, on a new connection if the old one fails, and hangs up.
func (w *worker) leave() error {
	const attempts = 2
	var err error
	for attempt := 0; attempt < attempts && len(w.hooks.own) > 0; attempt++ {
		err = w.connectAndRemoveOwnHooks()
	}
	if w.client != nil {
		// A recording that goes on does no harm, so this is not worth a long wait or an error.
		w.client.patience /= 8
		_, _ = w.client.ask(stopRecording)
		w.disconnect()
	}
	if len(w.hooks.own) == 0 {
		return nil
	}
	// Even if nothing listens the hooks may be there, for the address may be that of a tunnel which has closed.
	return fmt.Errorf("%s of bttui's may still be on the robot, if its program still runs (%s). "+
		"It disables them after 5 s of silence, but the next client to connect wakes them; restart its program to be rid of them",
		prose.Count(len(w.hooks.own), "hook"), describe(err, w.options.Patience))
}

func (w *worker) connectAndRemoveOwnHooks() error {
	if w.client == nil {
		if err := w.connect(context.Background()); err != nil {
			return err
		}
	}
	err := w.removeOwnHooks()
	if err != nil {
		w.disconnect()
	}
	return err
}
