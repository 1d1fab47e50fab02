// Package robot is what a real robot did: the transitions that BehaviorTree.CPP's loggers write and its
// debug port sends. They hold no ticks and no causes.
//
// A [Recording] is the transitions of one run of one [Tree]. It only grows. A [Cursor] stands at a moment of
// it and has the state of every node there. [Recording.Find] looks for the outcomes of a [Filter],
// [Recording.Timeline] fills a timeline, and [Recording.Infer] guesses at causes. All results are data, which
// package wording puts into English.
//
// The packages below this one make and use recordings:
//
//   - btlog, sqlite and fbl each read one format of log, as a [Source]. dbfile opens SQLite files with no lock.
//   - rosbag and echo read what Nav2 publishes into the streams of package topic, and goals is the Source on those.
//   - logfile recognises a log's format, and follows the log as it grows.
//   - link records a running robot.
//   - fork turns a recording into a scenario for the simulator.
package robot
