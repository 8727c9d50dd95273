package music

import "tumbledown/app/present"

// The music is a jig in D minor, with six steps to a bar.
//
// A tune gives each bar's chord, and then its steps: a note, "-" to hold that, or "." to rest.
var (
	setOut = parse(`Dm D5 - E5 F5 - D5 | C E5 - C5 G4 - C5 | Dm D5 - E5 F5 G5 A5 | Am E5 - - A4 - . |
		F F5 - G5 A5 - F5 | C G5 - E5 C5 - E5 | A E5 F5 E5 C#5 - A4 | Dm D5 - - - . .`)
	heave = parse(`F A5 - A5 A5 G5 F5 | C G5 - G5 G5 F5 E5 | Dm F5 - A5 F5 - D5 | Am E5 - C5 A4 - . |
		Bb Bb4 - D5 F5 - Bb5 | F A5 - F5 C5 - F5 | Gm G5 F5 E5 D5 - Bb4 | A A4 - C#5 E5 - .`)
	caper = parse(`Dm A4 - D5 D5 E5 F5 | G G5 - D5 B4 - G4 | Dm A4 - D5 F5 - A5 | G B5 - - G5 - . |
		Bb Bb5 A5 G5 F5 - D5 | C G5 F5 E5 C5 - E5 | Dm F5 E5 D5 A4 - C5 | Dm D5 - - - . .`)
	longWayDown = parse(`Gm D5 - - Bb4 - D5 | Dm F5 - - D5 - . | Bb F5 - G5 F5 - D5 | F C5 - - A4 - . |
		Gm Bb4 - D5 G5 - A5 | Dm F5 - E5 D5 - F5 | Bb D5 - C5 Bb4 - D5 | A C#5 - - - . .`)
	tiptoe = parse(`Dm D5 . F5 A5 . . | Dm G5 F5 E5 D5 . . | Bb D5 . F5 Bb5 . . | A A5 G5 F5 E5 . . |
		Dm F5 . A5 D5 . F5 | Gm G5 . Bb5 D5 . G5 | A A5 . E5 C#5 D5 E5 | Dm D5 . A4 D5 . .`)
	aloft = parse(`D D5 - F#5 A5 - - | G G5 - A5 B5 - G5 | D A5 - F#5 D5 - F#5 | A E5 - - A4 - . |
		Bm B4 - D5 F#5 - B5 | G B5 - A5 G5 - B5 | A A5 - G5 E5 - C#5 | D D5 - - - - .`)
	fanfare = parse(`D A4 D5 F#5 A5 - F#5 | Bb Bb4 D5 F5 Bb5 - F5 | C C5 E5 G5 C6 - G5 | D D6 - - - - -`)
	lament  = parse(`Gm Bb5 - A5 G5 - D5 | A E5 - - C#5 - A4 | Dm D5 - - - - -`)
)

// A piece is tunes in the order that they are played.
type piece struct {
	tunes []tune
	once  bool
}

// The crag's eleven tunes go round against the four turns of [arrangement.leads], so much passes before all repeats.
var (
	crag = &piece{tunes: []tune{
		setOut, setOut, heave, setOut, longWayDown, caper, caper, heave, tiptoe, tiptoe, longWayDown,
	}}
	ride = &piece{tunes: []tune{aloft}}
	won  = &piece{tunes: []tune{fanfare}, once: true}
	lost = &piece{tunes: []tune{lament}, once: true}
)

// A layer is an instrument that accompanies the tune. Its pattern has a letter for each step, and goes round.
// A digit is a note of the chord, counted up from its root at 0. "X" and "x" strike hard and softly, at one pitch.
type layer struct {
	instrument instrument
	pattern    string
	level      float32
}

// An arrangement is how a mood plays its piece.
type arrangement struct {
	piece  *piece
	tempo  float32   // bars a minute
	leads  [][]layer // who has the tune, by turns; their patterns are not used
	layers []layer
}

var (
	chords = []layer{{viols, "0-----", 0.07}, {viols, "1-----", 0.06}, {viols, "2-----", 0.05}}
	finale = append([]layer{{bass, "0-----", 0.5}, {lute, "012345", 0.16}, {drum, "X.....", 0.4}}, chords...)

	arrangements = [...]arrangement{
		present.Calm: {
			crag, 38,
			[][]layer{{{flute, "", 0.15}}, {{bell, "", 0.18}}, nil, {{lute, "", 0.32}}},
			append([]layer{{bass, "0-----", 0.34}, {lute, "0-24-2023-2-", 0.17}}, chords...),
		},
		present.Busy: {
			crag, 50,
			[][]layer{{{flute, "", 0.2}}, {{lute, "", 0.36}, {bell, "", 0.12}}, {{horn, "", 0.2}}, {{lute, "", 0.4}}},
			append([]layer{
				{bass, "0-.2-.0-.2-1", 0.44}, {lute, "023423", 0.17}, {drum, "X..x..X..x.x", 0.34},
				{tambourine, "..xX.x", 0.1},
			}, chords...),
		},
		present.Urgent: {
			crag, 64,
			[][]layer{{{horn, "", 0.26}, {flute, "", 0.16}}, {{horn, "", 0.26}, {bell, "", 0.18}}},
			append([]layer{
				{bass, "0.00.20.03.2", 0.5}, {lute, "323423", 0.2}, {drum, "X.xX.xX.xXxx", 0.44},
				{tabor, ".x.X.x.x.Xxx", 0.17}, {tambourine, "XxxXxx", 0.11}, {cymbal, "X" + rests(23), 0.14},
			}, chords...),
		},
		present.Rising: {
			ride, 48,
			[][]layer{{{flute, "", 0.2}, {horn, "", 0.14}}, {{bell, "", 0.2}, {flute, "", 0.12}}},
			append([]layer{
				{bass, "0--2--", 0.42}, {lute, "012345", 0.17}, {tambourine, "...X..", 0.08},
				{cymbal, "X" + rests(47), 0.12},
			}, chords...),
		},
		present.Won: {
			won, 52, [][]layer{{{horn, "", 0.34}, {flute, "", 0.18}, {bell, "", 0.18}}},
			append([]layer{{tabor, "XxxX.xXxxX.xXxxXxxX.....", 0.16}, {cymbal, "X" + rests(17), 0.2}}, finale...),
		},
		present.Lost: {
			lost, 30, [][]layer{{{horn, "", 0.28}}},
			append([]layer{{bass, "0-----", 0.5}, {drum, "X.....", 0.4}}, chords...),
		},
	}
)

// keys is by how many semitones each verse is moved: the music climbs as the party does.
var keys = [...]int{-2, -1, 0, 1, 2, 3}
