package fork

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"bttui/engine/atomicfile"
)

// Write puts the files into a folder, as NAME.xml and NAME.bts or, if either is there with other contents,
// under the first free name such as NAME-2. It returns their path without the extension.
func (f *Fork) Write(folder, name string) (string, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	texts := map[string]string{".bts": f.Scenario}
	if f.XML != "" {
		texts[".xml"] = f.XML
	}
	stem := filepath.Join(folder, name)
	for number := 2; isTaken(stem, texts); number++ {
		stem = filepath.Join(folder, fmt.Sprint(name, "-", number))
	}
	var err error
	for extension, text := range texts {
		err = errors.Join(err, atomicfile.WriteText(stem+extension, text, true))
	}
	return stem, err
}

// isTaken reports whether any of the files is there with other contents, or is there and cannot be read.
func isTaken(stem string, texts map[string]string) bool {
	for extension, text := range texts {
		if _, err := os.Lstat(stem + extension); err != nil {
			continue
		}
		there, err := os.ReadFile(stem + extension)
		if err != nil || string(there) != text {
			return true
		}
	}
	return false
}
