//go:build !amd64 || purego

package skill

import "github.com/rectsum/rectsum/internal/grid/geom"

func convertFetching([]geom.Patch, [][]int, int, int) (done int) { return 0 }
