package link

// Stop ends the link without waiting. Unlike Close, it may be called again.
func (l *Link) Stop() { l.stop() }
