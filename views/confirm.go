package views

import "errors"

// confirmation is a question that y or n answers.
type confirmation struct {
	question string
	then     func() error
}

func (m *model) answer(yes bool) {
	asked := m.confirm
	m.confirm = nil
	err := errors.New("nothing was written")
	if yes {
		err = asked.then()
	}
	if err != nil {
		m.complain(err)
	}
}
