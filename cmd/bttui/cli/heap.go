package cli

import (
	"os"
	"runtime"
)

// expectToLoad puts off the next garbage collection until a large file has been loaded. Nearly all that loading allocates
// stays in use, so the collections on the way would take a third of the time and free nothing.
//
// The collector sets its next goal by what it last found in use. So it is shown a block of the expected size, which takes no
// real memory because it is never touched.
func expectToLoad(path string) {
	const largeFile, bytesForEachByte, most = 100 << 10, 40, 256 << 20
	info, err := os.Stat(path)
	if err != nil || info.Size() < largeFile {
		return
	}
	block := make([]byte, min(info.Size()*bytesForEachByte, most))
	runtime.GC()
	runtime.KeepAlive(block)
}
