package views

import (
	"io/fs"
	"sync"
	"testing/fstest"

	"bttui/engine/treetest"
)

// memoryDisk is files in memory that a test may write, as an editor would, while the screen's work reads them.
type memoryDisk struct {
	mutex sync.Mutex
	files fstest.MapFS
}

func newMemoryDisk(pathsAndTexts ...string) *memoryDisk {
	return &memoryDisk{files: treetest.Files(pathsAndTexts...)}
}

func (d *memoryDisk) Open(name string) (fs.File, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.files.Open(name)
}

func (d *memoryDisk) write(name, text string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.files[name] = &fstest.MapFile{Data: []byte(text)}
}
