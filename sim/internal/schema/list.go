package schema

import (
	"reflect"
	"unsafe"

	"tumbledown/internal/jsontree"
)

// A list is an array whose items come first, and whose spare places are zero.

func canList(item reflect.Type) bool {
	return item.Kind() == reflect.Struct || item.Implements(reflect.TypeFor[reference]())
}

func describeList(t reflect.Type) Field {
	item := describe(t.Elem())
	item.Name = "item"
	item.Editable = true
	return Field{Kind: List, Target: item.Target, item: &item, width: t.Elem().Size(), count: t.Len()}
}

func (f *Field) itemAt(p unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(p, uintptr(i)*f.width)
}

// decodeList replaces the whole list.
func (f *Field) decodeList(p unsafe.Pointer, v *jsontree.Value, names Names) error {
	if v.Kind != jsontree.List {
		return v.Want("a list, in [ ]")
	}
	v = v.Open()
	if len(v.Items) > f.count {
		return v.Errorf("%s has %d items, and the limit is %d", f.Name, len(v.Items), f.count)
	}
	clear(unsafe.Slice((*byte)(p), uintptr(f.count)*f.width))
	item := *f.item
	item.Name = f.Name
	for i := range v.Items {
		if v.Items[i].Kind == jsontree.Null {
			return v.Items[i].Errorf("%s cannot have null in it", f.Name)
		}
		if err := item.Reset(f.itemAt(p, i), names); err != nil {
			return err
		}
		if err := item.Decode(f.itemAt(p, i), &v.Items[i], names); err != nil {
			return err
		}
	}
	return nil
}

func (f *Field) readList(p unsafe.Pointer, names Names) (items []Value) {
	for i := 0; i < f.count && !f.item.isZero(f.itemAt(p, i)); i++ {
		items = append(items, f.item.Read(f.itemAt(p, i), names))
	}
	return items
}

func (f *Field) isZero(p unsafe.Pointer) bool {
	if f.Optional {
		return !*(*bool)(unsafe.Add(p, f.setOffset))
	}
	if f.Kind == List {
		return f.count == 0 || f.item.isZero(p)
	}
	for i := range f.fields {
		if !f.fields[i].isZero(unsafe.Add(p, f.fields[i].offset)) {
			return false
		}
	}
	for i := range f.count {
		if load(f.itemAt(p, i), f.width) != 0 {
			return false
		}
	}
	return true
}
