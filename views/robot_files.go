package views

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"bttui/engine/atomicfile"
	"bttui/engine/robot/btlog"
	"bttui/engine/robot/fork"
	"bttui/keymap"
)

// name is for the files that are made from the recording.
func (r *recorded) name() string {
	if r.log != nil {
		return r.log.Name()
	}
	return "robot-" + time.UnixMicro(r.at.Recording.Start).Format("20060102-150405")
}

func (r *recorded) askToSave() {
	recording := r.at.Recording
	r.openField(&field{label: "save as ", hint: r.says("A .btlog, which bttui log and Groot2 open. It has no room for blackboards or gaps."),
		accept: func(path string) (tea.Cmd, error) {
			if path = strings.TrimSpace(path); filepath.Ext(path) != ".btlog" {
				path += ".btlog"
			}
			if r.log != nil && isSameFile(path, r.log.Path) {
				return nil, errors.New("that is the log itself, which bttui never writes")
			}
			return nil, r.saveAs(path, false, "", func(out io.Writer) error { return btlog.Write(out, recording) })
		},
	}, r.name()+map[bool]string{true: "-copy"}[r.log != nil]+".btlog")
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// forkFolder is where a fork from the screen goes.
const forkFolder = "forks"

// fork works in the background, and then opens the result in place of the robot.
func (r *recorded) fork() tea.Cmd {
	if len(r.watch.Hooks.Own) > 0 {
		r.complain(errors.New("a fork ends the link, which would release the robot; remove your hooks first"))
		return nil
	} else if r.forking {
		return nil
	}
	recording, config, name, isLive := r.at.Recording.Snapshot(), r.forkConfig, r.name(), r.link != nil
	from, to := fork.Span(recording, max(r.at.Index-1, 0), false)
	r.forking = true
	r.inform("Forking…")
	return func() tea.Msg {
		var stem string
		made, err := fork.Make(recording, from, to, config, name)
		if err == nil {
			stem, err = made.Write(forkFolder, name)
		}
		if err == nil && isLive { // the recording would otherwise be lost with the link
			err = atomicfile.Write(stem+".btlog", true, func(out io.Writer) error { return btlog.Write(out, recording) })
		}
		return robotMsg{func(r *recorded) tea.Cmd {
			if r.forking = false; err == nil && len(r.watch.Hooks.Own) > 0 {
				err = fmt.Errorf("the fork is in %s.bts; it was not opened, since you have hooks on the robot", stem)
			}
			if config.Scenario = stem + ".bts"; err == nil {
				if config.Path == "" {
					config.Path, config.Tree = stem+".xml", ""
				}
				err = r.open(config)
			}
			if err != nil {
				r.complain(err)
				return nil
			}
			r.field, r.confirm, r.menu = nil, nil, keymap.Global
			r.session.FollowAll()
			r.message = message{r.theme.notice, "Forked to " + config.Scenario + ". " + strings.Join(made.Report, " ")}
			return r.begin()
		}}
	}
}
