package remedy

// Choice is the error of a data set whose parts cannot simply be added.
type Choice struct {
	Err     error
	Options []Option
}

// Option is one way to read it.
type Option struct {
	Title string
	Parts []string // the paths to read, as messages name them
}

func (c *Choice) Error() string { return c.Err.Error() }
func (c *Choice) Unwrap() error { return c.Err }
