package sculpt

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Sheet returns a flat-shaded grid of columns by rows of quads, given its corners. Its front is the side
// from which columns count rightward and rows upward. The texture's grain runs up the rows.
func Sheet(columns, rows int, point func(column, row int) Vec) (shape Shape) {
	grid := make([][]vertex, rows+1)
	across := make([]float64, columns+1) // the widest gap between each column and the one before
	for row := range grid {
		grid[row] = make([]vertex, columns+1)
		for column := range grid[row] {
			v := vertex{position: point(column, row), color: Vec{1, 1, 1}}
			if row > 0 {
				below := grid[row-1][column]
				v.uv[0] = below.uv[0] + v.position.Sub(below.position).Len()
			}
			if column > 0 {
				across[column] = max(across[column], v.position.Sub(grid[row][column-1].position).Len())
			}
			grid[row][column] = v
		}
	}
	for column := range columns {
		across[column+1] += across[column]
	}
	corner := func(column, row int) vertex {
		v := grid[row][column]
		v.uv[1] = across[column]
		return v
	}
	for row := range rows {
		for column := range columns {
			a := corner(column, row)
			b := corner(column+1, row)
			c := corner(column+1, row+1)
			d := corner(column, row+1)
			shape = shape.add(a, b, c).add(a, c, d)
		}
	}
	return shape
}

// A Profile is a list of {radius, height}, going up the outside of a turned shape.
type Profile []mgl64.Vec2

// Lathe turns a profile about Y, flat shaded.
func Lathe(sides int, profile Profile) Shape { return Sector(sides, 0, 360, profile) }

// Sector turns a profile part of the way about Y. Angle 0 is +Z, and 90 is +X.
func Sector(sides int, from, to float64, profile Profile) Shape {
	return Sheet(sides, len(profile)-1, func(column, row int) Vec {
		angle, p := from+(to-from)*float64(column)/float64(sides), profile[row]
		return Vec{p[0] * Sin(angle), p[1], p[0] * Cos(angle)}
	})
}

// arc returns part of a circle about a point on the axis, between two latitudes.
func arc(radius, height, from, to float64, steps int) (profile Profile) {
	for i := range steps + 1 {
		latitude := from + (to-from)*float64(i)/float64(steps)
		profile = append(profile, mgl64.Vec2{radius * Cos(latitude), height + radius*Sin(latitude)})
	}
	return profile
}

// sidesFor gives a larger thing more sides.
func sidesFor(radius float64) int { return min(6+2*int(radius*27.7), 18) }

// Ball returns an ellipsoid of the given radii.
func Ball(x, y, z float64) Shape { return Band(-90, 90, x, y, z) }

// Band returns the part of an ellipsoid between two latitudes.
func Band(from, to, x, y, z float64) Shape {
	sides := sidesFor(max(x, y, z))
	steps := int(math.Ceil((to - from) * float64(sides) / 361))
	return Lathe(sides, arc(1, 0, from, to, steps)).
		each(func(v *vertex) {
			v.normal = v.position
			v.uv = v.uv.Mul((x + y + z) / 3)
		}).Scale(x, y, z)
}

// Limb returns a tapered capsule that hangs from a ball at the origin to one length below it.
func Limb(top, bottom, length float64) Shape {
	return Lathe(sidesFor(max(top, bottom)), append(arc(bottom, -length, -90, 0, 3), arc(top, 0, 0, 90, 3)...)).Smooth()
}

// Ring returns a torus about Y.
func Ring(radius, thickness float64) Shape {
	profile := arc(thickness, 0, -180, 180, 6)
	for i := range profile {
		profile[i][0] += radius
	}
	return Lathe(sidesFor(radius), profile).Smooth()
}

// Horn returns a smooth tube along the quadratic Bézier curve from a to c that leans toward b, with the
// given radii at even steps along it.
func Horn(a, b, c Vec, radii ...float64) Shape {
	sides, steps := max(sidesFor(max(radii[0], radii[1]))-2, 6), len(radii)-1
	// a straight horn has a side too
	side := b.Sub(a).Cross(c.Sub(b)).Add(c.Sub(a).Cross(Vec{1e-5, 2e-5, 3e-5})).Normalize()
	return Sheet(sides, steps, func(column, row int) Vec {
		t, angle := float64(row)/float64(steps), 360*float64(column)/float64(sides)
		from, to := Mix(a, b, t), Mix(b, c, t)
		up := to.Sub(from).Cross(side).Normalize()
		return Mix(from, to, t).Add(side.Mul(Cos(angle)).Add(up.Mul(Sin(angle))).Mul(radii[row]))
	}).Smooth()
}

// Spike returns a cone from its base's centre to its tip.
func Spike(base, tip Vec, radius float64) Shape {
	return Horn(base, Mix(base, tip, 0.5), tip, radius, 0)
}
