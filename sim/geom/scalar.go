package geom

import "math"

// Constants for angles. Degrees times Degree gives radians.
const (
	Pi     = math.Pi
	Degree = Pi / 180
)

// Sqrt returns the correctly rounded square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Floor returns the greatest whole number that is not above x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Min returns the lesser number. It is faster than the built-in, which looks for NaN.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns the greater number. It is faster than the built-in, which looks for NaN.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Clamp returns the number in [low, high] that is nearest to x. NaN gives low.
func Clamp(x, low, high float32) float32 { return Min(Max(x, low), high) }

// Within is [Clamp] for a number from outside: NaN counts as 0.
func Within(x, low, high float32) float32 {
	if math.IsNaN(float64(x)) {
		x = 0
	}
	return Clamp(x, low, high)
}

// Lerp goes from a at t = 0 to b at t = 1.
func Lerp(a, b, t float32) float32 { return a + float32((b-a)*t) }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return Abs(x) <= math.MaxFloat32 }

// Round returns the nearest whole number, held to ±2³⁰. It is the safe way from
// float to int: a plain conversion that overflows or sees NaN differs by CPU.
func Round(x float32) int32 {
	const limit = 1 << 30
	return int32(math.Round(float64(Clamp(x, -limit, limit))))
}

// Exp returns e to the power x, for x held to [-87, 88], where the result is a normal float32.
func Exp(x float32) float32 {
	// ln 2 in two parts, the first so short that its product with k is exact (Cody and Waite).
	const ln2High, ln2Low = 355.0 / 512, math.Ln2 - 355.0/512
	x = Clamp(x, -87, 88)
	k := Round(float32(x * math.Log2E))
	r := x - float32(float32(k)*ln2High) - float32(float32(k)*ln2Low)
	power := math.Float32frombits(uint32(k+127) << 23)
	return float32(power * polynomial(r, 1, 1, 1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040))
}

// polynomial evaluates c[0] + c[1]·x + c[2]·x² + … by Horner's rule.
func polynomial(x float32, c ...float32) float32 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = float32(sum*x) + c[i]
	}
	return sum
}
