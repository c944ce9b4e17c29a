package place

import (
	"image"

	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
)

// photoSize is the size of the latest image, which the next box mostly has too.
type photoSize struct {
	part *boxes.Part
	name photo.Name
	size image.Point
	err  error
}

func (b *batch) takePhotoSize(box *boxes.Box) error {
	latest := &b.photoSize
	if latest.part != b.part || !isAbout(b.site, latest.name) {
		latest.part, latest.name = b.part, photoName(b.site)
		latest.size, latest.err = b.part.Photos.SizeOf(latest.name)
	}
	box.ImageWidth = int64(latest.size.X) * boxes.Unit
	box.ImageHeight = int64(latest.size.Y) * boxes.Unit
	return latest.err
}

func photoName(site *boxes.Site) photo.Name {
	return photo.Name{Own: site.OwnName, Written: string(site.Image), LacksZeros: site.LacksZeros}
}

func isAbout(site *boxes.Site, image photo.Name) bool {
	return image.Own == site.OwnName && image.Written == string(site.Image)
}
