package ledger

// Copy makes a ledger of what another holds, in one step.
func Copy(dir string, c Contents) error {
	w := &Writer{appender{path: Path(dir)}, c.Header}
	if err := w.Replace(c.Facts, &c.Totals); err != nil {
		return err
	}
	return w.Close()
}
