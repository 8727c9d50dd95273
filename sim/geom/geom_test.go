package geom_test

import (
	"math"
	"testing"

	"tumbledown/sim/geom"
)

func wantClose(t *testing.T, what string, at, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s(%v) = %v, want %v", what, at, got, want)
	}
}

func wantNear(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Distance(want) <= 1e-4) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func anyVector(r *geom.Random) geom.Vec3 {
	return geom.V(r.Between(-3, 3), r.Between(-3, 3), r.Between(-3, 3))
}

func TestFunctionsAgreeWithTheStandardLibrary(t *testing.T) {
	r := geom.Random(1)
	for range 100_000 {
		angle := r.Between(-1000, 1000)
		sin, cos := geom.SinCos(angle)
		wantClose(t, "sin", angle, sin, math.Sin(float64(angle)), 2e-7)
		wantClose(t, "cos", angle, cos, math.Cos(float64(angle)), 2e-7)

		v := anyVector(&r)
		wantClose(t, "atan2", v.Y/v.X, geom.Atan2(v.Y, v.X), math.Atan2(float64(v.Y), float64(v.X)), 5e-7)

		x := r.Between(-80, 80)
		wantClose(t, "exp", x, geom.Exp(x), math.Exp(float64(x)), 3e-7*math.Exp(float64(x)))

		wrapped := geom.WrapAngle(x)
		wantClose(t, "wrap", x, wrapped, 0, math.Pi+1e-6)
		wantClose(t, "wrap", x, float32(math.Remainder(float64(wrapped-x), 2*math.Pi)), 0, 2e-5)
	}
}

func TestRoundIsTheSameForNumbersThatDoNotFit(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	got := [...]int32{geom.Round(nan), geom.Round(inf), geom.Round(-inf), geom.Round(-2.5), geom.Round(0.49)}
	if want := [...]int32{-1 << 30, 1 << 30, -1 << 30, -3, 0}; got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestYawTurnsLeftAndPitchLooksUp(t *testing.T) {
	wantNear(t, "yaw 90°", geom.Euler(geom.V(0, geom.Pi/2, 0)).Forward(), geom.V(-1, 0, 0))
	wantNear(t, "pitch 90°", geom.Euler(geom.V(geom.Pi/2, 0, 0)).Forward(), geom.Up(1))
	// Z takes +X to +Y, X takes that to +Z, and Y takes that to +X.
	quarter := geom.Euler(geom.V(geom.Pi/2, geom.Pi/2, geom.Pi/2))
	wantNear(t, "Z, X, Y", quarter.Rotate(geom.V(1, 0, 0)), geom.V(1, 0, 0))
	wantNear(t, "straight up and back", geom.Euler(quarter.Euler()).Rotate(geom.V(1, 2, 3)),
		quarter.Rotate(geom.V(1, 2, 3)))
}

func TestEveryFormOfARotationTurnsAlike(t *testing.T) {
	r := geom.Random(2)
	for range 2000 {
		q, v := geom.Euler(anyVector(&r)), anyVector(&r)
		want, turn := q.Rotate(v), q.Turn()
		wantNear(t, "matrix", q.Matrix().Apply(v), want)
		wantNear(t, "scaled matrix", q.Matrix().Mul(geom.Diagonal(geom.V(2, 3, 4))).Rotation().Rotate(v), want)
		wantNear(t, "axis and angle", geom.AxisAngle(turn.Unit(), turn.Length()).Rotate(v), want)
		wantNear(t, "transposed matrix", q.Matrix().Transpose().Apply(want), v)
		if geom.Abs(q.Forward().Y) < 0.99 {
			wantNear(t, "angles", geom.Euler(q.Euler()).Rotate(v), want)
		}
		yaw, pitch := geom.YawPitch(v)
		wantNear(t, "heading", geom.Euler(geom.V(pitch, yaw, 1)).Heading().Forward(), v.Flat().Unit())
		wantNear(t, "look", geom.Euler(geom.V(pitch, yaw, 0)).Forward(), v.Unit())
	}
}

func TestPosesComposeAndUndo(t *testing.T) {
	r := geom.Random(3)
	for range 2000 {
		a := geom.Pose{Position: anyVector(&r), Orientation: geom.Euler(anyVector(&r))}
		b := geom.Pose{Position: anyVector(&r), Orientation: geom.Euler(anyVector(&r))}
		v := anyVector(&r)
		wantNear(t, "product", a.Mul(b).Apply(v), a.Apply(b.Apply(v)))
		wantNear(t, "affine", a.Affine().Mul(b.Affine()).Apply(v), a.Apply(b.Apply(v)))
		wantNear(t, "relative", a.Mul(a.Relative(b)).Apply(v), b.Apply(v))
	}
}

func TestRandomMatchesSplitMix64(t *testing.T) {
	r := geom.Random(0)
	if got := r.Uint64(); got != 0xe220a8397b1dcdaf {
		t.Fatalf("first number = %#x", got)
	}
	var counts [6]int
	for range 6000 {
		counts[r.Below(6)]++
	}
	for face, count := range counts {
		if count < 900 || count > 1100 {
			t.Errorf("face %d came up %d times in 6000", face, count)
		}
	}
}
