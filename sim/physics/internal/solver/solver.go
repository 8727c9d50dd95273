// Package solver moves rigid bodies through one tick under their contacts and
// joints, by Erin Catto's soft step (Box2D v3): substeps, each with a warm
// start, a pass with soft constraints that pushes errors out, and a pass that
// relaxes the velocity this added. Either may be repeated until it converges.
// Restitution comes last.
//
// It keeps nothing between ticks and knows nothing of shapes or ids. What a body
// does depends only on the constraints connected to it and on their order.
//
// Impulses that go in and out are rates per tick, whatever the number of substeps.
//
// Every pass is a kernel for one body, joint or contact, which package lanes runs for eight at once.
// The package imports geom, lanes, workers and store.
package solver

//go:generate go run tumbledown/tools/simdgen

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/workers"
)

const (
	// dt is the length of a tick, in seconds.
	dt = 1.0 / 60
	// MaxSpeed caps every velocity, in m/s.
	MaxSpeed = 400
	// MaxSpin caps every angular velocity, in rad/s.
	MaxSpin = 100

	// MaxSize caps lengths, in metres. It and the next two keep every product within float32's range.
	MaxSize = 1e5
	// MaxMass caps masses, in kg, and torques.
	MaxMass = 1e12
	// MaxFactor caps gravity, drag, friction, frequency and the like.
	MaxFactor = 1e4

	maxPushOut = 3 // m/s at which overlapping bodies part
)

// Solver is one problem and its working memory. Call Reset, fill the lists (contacts by AddContact), call Solve, and
// read them.
type Solver struct {
	Bodies          []Body // the fixed world, then the dynamic ones, then any others
	Contacts        []Contact
	Joints          []Joint
	ExtraIterations int // how many more passes it may take to converge; then every body must be of one island

	timing
	links          []link        // of Contacts
	extras         []Extra       // the first is none
	bouncy         bool          // whether any point has a rebound
	motions        []motion      // of Bodies
	jointed        []jointedBody // of Bodies
	bodyWork       lanes.Work[Solver, bodyRow]
	contactWork    lanes.Work[Solver, contactRows] // of Contacts, by colour
	batched        int                             // how many Contacts that has
	jointWork      []jointWork                     // of Joints, by kind
	jointStages    []jointStage                    // of that, by colour
	contactColours colouring
	jointColours   colouring
	dynamic        int           // bodies
	relaxing       bool          // this pass takes out the velocity that pushing errors out added
	convergences   []convergence // of Contacts
	residuals      []residual    // of Contacts
	passIterations int           // the most of ExtraIterations that one pass may take
	guess          guess
}

// timing has what follows from the length of a substep.
type timing struct {
	substeps, h, rate      float32 // rate is 1/h
	contact, ground, joint softness
	weld                   softness // as stiff as a joint, but more damped, or a welded beam would ring
}

func newTiming(substeps int) timing {
	n := float32(substeps)
	h, rate := dt/n, float32(n*(1/dt))
	// A quarter of the substep rate is as stiff as stays stable. At four substeps these are 30 and 60 Hz.
	return timing{
		substeps: n, h: h, rate: rate,
		contact: soften(float32(rate*0.125), 10, h),
		ground:  soften(float32(rate*0.25), 5, h),
		joint:   soften(float32(rate*0.25), 2, h),
		weld:    soften(float32(rate*0.25), 8, h),
	}
}

// softness makes a constraint a damped spring whatever its mass (Catto, "Solver2D", 2024):
//
//	Δλ = −massScale·m·(v + bias·error) − (1 − massScale)·λ
type softness struct{ bias, massScale float32 }

// rigid takes out relative velocity and leaves the error alone.
func rigid() softness { return softness{massScale: 1} }

func (s *Solver) jointSoftness() softness {
	if s.relaxing {
		return rigid()
	}
	return s.joint
}

func soften(hertz, dampingRatio, h float32) softness {
	omega := float32(2 * geom.Pi * hertz)
	a := float32(2*dampingRatio) + float32(h*omega)
	b := float32(h * omega * a)
	return softness{bias: omega / a, massScale: b / (1 + b)}
}

// Reset begins a problem with room for some dynamic bodies, which the caller fills in. More
// substeps make it stiffer as well as more exact.
func (s *Solver) Reset(dynamic, substeps int) {
	s.timing = newTiming(substeps)
	s.dynamic = dynamic
	store.Resize(&s.Bodies, 1+dynamic)
	s.Bodies[0] = Body{Motion: Motion{Orientation: geom.NoTurn()}}
	s.Contacts = s.Contacts[:0]
	s.Joints = s.Joints[:0]
	s.links = s.links[:0]
	s.extras = append(s.extras[:0], Extra{})
	s.batched = 0
	s.contactWork.Clear()
	s.bouncy = false
	s.ExtraIterations = 0
}

// outgrowsCache reports whether the problem is too large to stay in a core's cache from pass to pass.
func (s *Solver) outgrowsCache() bool { return len(s.links)+len(s.Joints) > 1000 }

// Solve advances the problem by a tick. The threads change no result.
func (s *Solver) Solve(pool *workers.Pool) {
	s.batchBodies()
	s.batchJoints()
	s.BatchContacts(pool.Size())

	s.bodyWork.Run(s, pool, prepareBodyKernel)
	s.runJoints(pool, prepareJoints, lineariseJoints, warmStartJoints)
	s.contactWork.Run(s, pool, prepareContactKernel)
	s.bodyWork.Run(s, pool, withdrawKernel)
	s.passIterations = max(s.ExtraIterations/16, 32)
	push := pushKernel
	if s.ExtraIterations > 0 {
		push = pushWithFrictionKernel
	}
	var warmStart, turnInertia *lanes.Kernel[Solver, bodyRow]
	if len(s.Joints) > 0 {
		warmStart, turnInertia = warmStartKernel, turnInertiaKernel
	}
	for left := int(s.substeps); left > 0; left-- {
		s.bodyWork.Run(s, pool, velocityKernel, warmStart)
		s.relaxing = false
		s.pass(push, pool)
		s.bodyWork.Run(s, pool, positionKernel, turnInertia)
		s.relaxing = true
		if left > 1 {
			s.relax(warmStartJoints, nil, pool)
		} else {
			s.relaxAndFinish(pool)
		}
	}
	s.project(pool)
	s.bodyWork.Run(s, pool, finishBodyKernel)
}

// relax ends a substep. It takes the joints on to a last pass, and the contacts through any kernel that is to follow.
func (s *Solver) relax(last jointPass, then *lanes.Kernel[Solver, contactRows], pool *workers.Pool) {
	if s.ExtraIterations == 0 {
		s.runJoints(pool, lineariseJoints, solveJoints, measureJoints, last)
		s.contactWork.Run(s, pool, relaxKernel, then)
		return
	}
	s.runJoints(pool, lineariseJoints)
	s.pass(relaxKernel, pool)
	s.runJoints(pool, measureJoints, last)
	s.contactWork.Run(s, pool, then)
}

func (s *Solver) relaxAndFinish(pool *workers.Pool) {
	if !s.bouncy {
		s.relax(finishJoints, finishContactKernel, pool)
		return
	}
	s.relax(finishJoints, nil, pool)
	s.contactWork.Run(s, pool, restitutionKernel, finishContactKernel)
}

// inverse returns 1/x for a mass or its inverse, and 0 for one that is as good as 0.
func inverse(x float32) float32 {
	if x > 1e-30 {
		return 1 / x
	}
	return 0
}
