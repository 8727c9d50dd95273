package geom

// SinCos returns the sine and cosine of an angle, to 2e-7 for angles up to 1000 radians.
func SinCos(angle float32) (sin, cos float32) {
	// π/2 in three parts, the first two so short that their products with k are exact.
	const high, middle = 201.0 / 128, 2029.0 / (1 << 22)
	const low = Pi/2 - high - middle
	angle = Clamp(angle, -1e6, 1e6)
	quadrant := Round(float32(angle * (2 / Pi)))
	k := float32(quadrant)
	r := angle - float32(k*high) - float32(k*middle) - float32(k*low)

	// Taylor series, which on [-π/4, π/4] end below float32's precision.
	r2 := float32(r * r)
	sin = float32(r * polynomial(r2, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880))
	cos = polynomial(r2, 1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	switch quadrant & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y), in [-π, π]. The origin gives 0.
func Atan2(y, x float32) float32 {
	absX, absY := Abs(x), Abs(y)
	if absX == 0 && absY == 0 {
		return 0
	}
	angle := atanUnit(Min(absX, absY) / Max(absX, absY))
	if absY > absX {
		angle = Pi/2 - angle
	}
	if x < 0 {
		angle = Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// atanUnit is the arctangent on [0, 1].
func atanUnit(t float32) float32 {
	const tanEighthPi = 0.41421357
	var base float32
	if t > tanEighthPi {
		base, t = Pi/4, (t-1)/(t+1)
	}
	series := polynomial(float32(t*t), 1, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11, 1.0/13, -1.0/15)
	return base + float32(t*series)
}

// WrapAngle returns the same direction as an angle in [-π, π].
func WrapAngle(angle float32) float32 {
	turns := Floor(float32(angle*(1/(2*Pi))) + 0.5)
	return Clamp(angle-float32(turns*(2*Pi)), -Pi, Pi)
}
