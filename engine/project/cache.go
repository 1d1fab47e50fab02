package project

import (
	"sync"

	"bttui/engine/btxml"
	"bttui/engine/source"
)

// FolderCache lets many loads share what they learn of the folders in which they look for subtrees, so that each folder
// is read once. It never notices a change, and so is not for a session that reloads. It is safe for concurrent use.
type FolderCache struct {
	mutex sync.Mutex
	// indexes are of the files in and below a folder, and shallow of those directly in it.
	indexes, shallow map[string]*btxml.Index
}

// index returns that of a folder. A nil cache reads the folder through the files, which then notice any change in it.
func (c *FolderCache) index(files *source.Files, folder string) (*btxml.Index, error) {
	if c == nil {
		paths, err := files.TreesBelow(folder)
		return btxml.IndexThrough(files, paths), err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if index := c.indexes[folder]; index != nil {
		return index, nil
	}
	paths, err := files.TreesBelow(folder)
	if err != nil {
		return nil, err
	}
	if c.indexes == nil {
		c.indexes = map[string]*btxml.Index{}
	}
	c.indexes[folder] = btxml.NewIndex(files.FS(), paths)
	return c.indexes[folder], nil
}

// shallowIndex returns the index of the files that lie directly in a folder.
func (c *FolderCache) shallowIndex(files *source.Files, folder string) *btxml.Index {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.shallow == nil {
		c.shallow = map[string]*btxml.Index{}
	}
	if c.shallow[folder] == nil {
		c.shallow[folder] = btxml.NewIndex(files.FS(), source.NewFiles(files.FS()).Trees(folder))
	}
	return c.shallow[folder]
}
