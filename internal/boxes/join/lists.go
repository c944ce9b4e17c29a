package join

import "slices"

// best returns the items that have the highest rank, in their order.
func best[T any](items []T, rank func(T) int) (top []T) {
	highest := 0
	for _, item := range items {
		own := rank(item)
		if top == nil || own > highest {
			top, highest = []T{item}, own
		} else if own == highest {
			top = append(top, item)
		}
	}
	return top
}

// without is slices.DeleteFunc, but leaves its argument as it is.
func without[T any](items []T, isDropped func(T) bool) []T {
	if !slices.ContainsFunc(items, isDropped) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), isDropped)
}

// only returns notFound unless there is exactly one image.
func only(images []int32) int32 {
	if len(images) != 1 {
		return notFound
	}
	return images[0]
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// count returns 1 for true.
func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
