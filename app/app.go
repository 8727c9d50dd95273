// Package app is the tumbledown program: its commands, and the window that shows a match.
// It may import every other package. Built without cgo, it has only the commands that need no window.
package app

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"tumbledown/app/internal/window"
	"tumbledown/assets"
	"tumbledown/internal/crash"
	"tumbledown/sim/world"
)

// The exit statuses.
const (
	exitFailed = 1 // a bad file or a failed check
	exitUsage  = 2 // a wrong command line
)

type commandLine struct {
	Version kong.VersionFlag `help:"Name this build."`

	Menu    titleCommand   `cmd:"" default:"withargs" help:"Open the title menu, as no command does."`
	Play    playCommand    `cmd:"" help:"Play a level."`
	Edit    editCommand    `cmd:"" help:"Build a level."`
	Sim     simCommand     `cmd:"" help:"Run the simulation as fast as it can, with no window, and print JSON Lines."`
	Replay  replayCommand  `cmd:"" help:"Watch a recording, or verify it."`
	Check   checkCommand   `cmd:"" help:"Find the problems in levels, prefabs and models."`
	Pack    packCommand    `cmd:"" help:"Write one file with a level and every model, texture and sound that it uses."`
	Path    pathCommand    `cmd:"" help:"Find a path on a level's navmesh."`
	Serve   serveCommand   `cmd:"" help:"Run a dedicated server, and print an invite for each room."`
	Invites invitesCommand `cmd:"" help:"Print the invites that a server has written to a file."`
	Relay   relayCommand   `cmd:"" help:"Run a relay, through which any host can be reached."`
	Bot     botCommand     `cmd:"" help:"Join a game as a player made of code, with no window."`
	Schema  schemaCommand  `cmd:"" help:"Print the JSON Schema of a level, by which a text editor completes one."`
	Bench   benchCommand   `cmd:"" help:"Time the benchmark scenes."`
}

// console is what a command runs in.
type console struct {
	ctx      context.Context // ends at Ctrl+C, so that a recording is closed whole
	results  *bufio.Writer
	stdout   io.Writer // under results, for lines that cannot wait
	messages io.Writer
	program
}

func (c *console) warn(err error) { fmt.Fprintln(c.messages, err) }

// load opens a level by its name or path, and loads it as others would get it.
func (c *console) load(name string, players int) (*assets.Level, *world.Frame, error) {
	level, err := c.game.Open(name)
	if err != nil {
		return nil, nil, err
	}
	return level.LoadAnonymous(players)
}

// Main is [Run] for an extension that has only systems.
func Main(systems ...world.System) { Run(Extension{Systems: systems}) }

// Run runs the command line of the game with some extensions, and exits.
// Call it from the main goroutine, where windows must live.
func Run(extensions ...Extension) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl+C ends the program at once.
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr, extensions...))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer, extensions ...Extension) int {
	program := gather(extensions)
	if len(args) == 1 && isLink(args[0]) { // A browser passes nothing else, so a link cannot bring flags in.
		args = []string{"menu", "--link", args[0]}
	}
	helped := false
	parser := kong.Must(&commandLine{}, kong.Name("tumbledown"),
		kong.Description("Outweigh the lift with monsters, and climb with your friends."),
		kong.Vars{
			"version": version(),
			"level":   "A level file, or a built-in level: climb, " + strings.Join(program.game.Levels(), ", ") + ".",
			"skill":   "How bots play: wander, kick (the nearest monster) or team (to win a climb) (default: wander).",
		},
		kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }))
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		explain(stderr, err, fmt.Sprintf("tumbledown: %s\nSee tumbledown --help.\n", withoutSecrets(err)))
		return exitUsage
	}
	c := &console{ctx, bufio.NewWriter(stdout), stdout, stderr, program}
	if err := cmp.Or(command.Run(c), c.results.Flush()); err != nil {
		explain(stderr, err, fmt.Sprintf("%s\n%s", withoutSecrets(err), crash.Stack(err)))
		return exitFailed
	}
	return 0
}

// explain prints why the program ends. After a double click or a link, Windows has nowhere to print, so a box tells.
func explain(stderr io.Writer, cause error, text string) {
	if _, err := io.WriteString(stderr, text); err != nil {
		window.Alert(withoutSecrets(cause))
	}
}
