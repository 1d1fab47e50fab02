package debug

// SpaceSnapshots makes a session take them so often that a short test crosses many.
func SpaceSnapshots(s *Session, work uint64) { s.spacing = work }

// ThinSnapshots does what outgrowing their budget does.
func ThinSnapshots(s *Session) { s.thinSnapshots() }
