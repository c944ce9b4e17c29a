package coco

// field is what a value means to its annotation.
type field uint8

const (
	unused field = iota
	ownID
	fileName
	categoryName
	isCrowd
	imageID
	categoryID
	score
	bboxMode
	segmentation    // which matters only beside a rotation
	firstCoordinate // of the four in a bbox
	_
	_
	_
	bbox
	rotation
	attributes
	poly
	segmentsInfo
)

// standsAlone reports whether a field's value can be taken with no look at the others.
func (f field) standsAlone() bool { return f < bbox }

func fieldOf(key []byte) field {
	switch string(key) {
	case "id":
		return ownID
	case "file_name":
		return fileName
	case "category_name":
		return categoryName
	case "iscrowd":
		return isCrowd
	case "image_id":
		return imageID
	case "category_id":
		return categoryID
	case "score":
		return score
	case "bbox_mode":
		return bboxMode
	case "bbox":
		return bbox
	case "segmentation":
		return segmentation
	case "rotation":
		return rotation
	case "attributes":
		return attributes
	case "poly":
		return poly
	case "segments_info":
		return segmentsInfo
	}
	return unused
}
