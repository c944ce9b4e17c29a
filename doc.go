// Package rectsum adds a large batch of rectangles to a grid, exactly, and tells
// what the grid then holds.
//
// [Solve] is the contest problem "Undestroyed Buildings", verbatim. A [Grid] is
// the general tool: add rectangles, then count, summarise, visit or sum the
// cells. It picks its own method, from a difference array for small grids to one
// whose time does not depend on the area, and uses up to GOMAXPROCS threads. A
// [Table] is a snapshot that gives any cell or sum in O(1).
//
// Cells are 64-bit integers and never wrap: once the largest starting magnitude
// plus the magnitudes of all values added is past 2⁶³−1, the result is
// [ErrOverflow].
package rectsum
