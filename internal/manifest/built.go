package manifest

import "github.com/admitsim/admitsim/internal/manifest/fieldref"

// ParseFragments returns those documents of a file that can be read, whatever their shape.
func ParseFragments(name string, data []byte) (docs []*Document) {
	f, err := newFile(name, data)
	if err != nil {
		return nil
	}
	for _, s := range split(f) {
		if value, err := s.decode(); err == nil {
			if doc, err := s.document(value, nil); err == nil {
				docs = append(docs, doc)
			}
		}
	}
	return docs
}

// WrittenIn returns d as an object that a tool built from several files. locate takes the place
// of [Document.Locate]. Its text is that of base, which may be nil.
func (d *Document) WrittenIn(base *Document, locate func(fieldref.Path) (Position, bool)) *Document {
	built := *d
	if built.locate = locate; base != nil {
		built.section, built.path = base.section, base.path
	}
	return &built
}
