package main

import (
	"fmt"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// monsters returns the five kinds, and the ragdolls of those that can fall. Each ragdoll weighs what its monster does.
func monsters() []Node {
	const falls = `"ragdollable":{"config":"%s_ragdoll"},`
	return []Node{
		monster("ogre", 160, 0.45, 1.9, ogreSkeleton.dress(cragOgre()), fmt.Sprintf(falls, "ogre")+
			`"grabber":{"config":"ogre_grab"},`+
			`"chase":{"speed":3.2},"senses":{},"melee":{"range":1.7,"stretch":1,"delay":0.7},"carry":{}`),
		monster("imp", 15, 0.28, 1, impSkeleton.dress(imp()), fmt.Sprintf(falls, "imp")+
			`"grabber":{"config":"imp_grab"},"grabbable":{},`+
			`"chase":{"speed":3.8,"turn_speed":600},"senses":{"range":6,"give_up":9,"crowd":2},"steal":{},`+
			`"melee":{"range":1.2,"delay":0.55,"push_speed":3,"dodge_time":2.5,"knocks_down":false}`),
		monster("ram", 220, 0.5, 1.4, ram(),
			`"chase":{"speed":2,"turn_speed":300},"charge":{},"attack_multiplier":{"scale":0.12}`),
		monster("stilt_knight", 120, 0.35, 2.6, stiltKnightSkeleton.dress(stiltKnight()),
			fmt.Sprintf(falls, "stilt_knight")+
				`"chase":{"speed":2.8,"turn_speed":200},"senses":{"range":10},"trip":{},`+
				`"melee":{"range":2,"stretch":1.5,"delay":0.8,"dodge_time":1.2}`),
		monster("glutton", 100, 0.5, 1.4, glutton(),
			`"chase":{"speed":2.4,"turn_speed":240},"senses":{},"swallow":{},"attack_multiplier":{"scale":0.12}`),
		ragdollOf("ogre", 160, ogreSkeleton),
		ragdollOf("imp", 15, impSkeleton),
		ragdollOf("stilt_knight", 120, stiltKnightSkeleton),
	}
}

// monster returns an upright capsule with a model and parts. All walk the one navmesh, as each size would cost a bake.
func monster(name string, mass, radius, height float64, model []Node, parts string) Node {
	return Node{Name: name, Children: model, Components: fmt.Sprintf(`{
		"collider":{"shape":"capsule","radius":%g,"height":%g,"offset":[0,%g,0],"friction":0,"material":"flesh"},
		"body":{"mass":%g,"upright":true},"ground_tracker":{"config":"monster_ground"},"agent":{"usual_size":true},%s}`,
		radius, height, height/2, mass, parts)}
}

// ragdollOf returns a monster's ragdoll, whose limbs share a mass as a person's do.
func ragdollOf(name string, mass float64, s skeleton) Node {
	s.mass = mass
	return Node{Name: name + "_ragdoll", Components: `{"ragdoll":{}}`, Children: s.limbs()}
}
