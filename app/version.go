package app

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"tumbledown/sim"
)

// release numbers the packages too: CMakeLists.txt reads this line.
const release = "2.0.0"

// version names the build in one line, as "tumbledown 2.0.0 (commit 0123456789ab, simulation 2, go1.26.8 linux/amd64)".
func version() string {
	settings := map[string]string{"vcs.revision": "unknown"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	commit, lacks := fmt.Sprintf("%.12s", settings["vcs.revision"]), ""
	if settings["vcs.modified"] == "true" {
		commit += " with changes"
	}
	if settings["CGO_ENABLED"] == "0" {
		lacks = ", no window"
	}
	return fmt.Sprintf("tumbledown %s (commit %s, simulation %d, %s %s/%s%s)",
		release, commit, sim.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, lacks)
}
