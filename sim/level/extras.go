package level

import (
	"cmp"
	"strings"

	"tumbledown/internal/jsontree"
)

func (n *prefabNode) takeComponents(scene *Scene, from *Node) error {
	components, extras, err := readExtras(scene, from)
	n.extras = extras
	if apart := extras.Member("apart"); apart != nil && components != nil { // Else it may be another program's.
		n.apart = apart.Text == "true"
	}
	if err == nil && from.Implied != nil {
		var implied *jsontree.Value
		if implied, err = jsontree.Parse(jsontree.Source{File: scene.Name, Text: from.Implied}); err == nil {
			n.implied = implied
			n.layers = append(n.layers, implied)
			n.onlyLight = components == nil && len(implied.Items) == 1 && implied.Member("light") != nil
		}
	}
	if components != nil {
		n.layers = append(n.layers, components)
	}
	return err
}

// readExtras returns a node's extras and the components in them, each nil if it has none.
func readExtras(scene *Scene, node *Node) (components, extras *jsontree.Value, err error) {
	if node.Extras == nil {
		return nil, nil, nil
	}
	extras, err = jsontree.Parse(jsontree.Source{File: scene.Name, Line: node.Line, Text: node.Extras})
	if err != nil {
		return nil, nil, err
	}
	components = extras.Member("components")
	if components == nil {
		err = checkMisspelt(extras)
	}
	// Other extras are another program's, and so is their format.
	if cmp.Or(components, extras.Member("base"), extras.Member("prefab")) != nil {
		err = cmp.Or(checkFormat("prefab", extras.Member("format")), err)
	}
	switch {
	case err != nil || components == nil || components.Kind != jsontree.String:
	case jsontree.Blank([]byte(components.Text)): // a custom property that has not been filled in
		components = nil
	default:
		components, err = components.Inner()
	}
	return components, extras, err
}

// checkMisspelt refuses what was surely meant as components. Extras may hold anything, so it would else be passed over.
func checkMisspelt(extras *jsontree.Value) error {
	for i := range extras.Items {
		member := &extras.Items[i]
		if (member.Kind == jsontree.Object || strings.HasPrefix(member.Text, "{")) &&
			jsontree.OneSlipFrom(member.Key, "components") {
			return member.Errorf(`the custom property %s must be spelled "components"`, jsontree.Quote(member.Key))
		}
	}
	return nil
}
