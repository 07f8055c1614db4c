// Package convert helps to turn the internal packages' values into the exported
// types, which must stay defined where they were released.
package convert

// Each converts a list. The result is never nil, so that JSON has [] for it.
func Each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, value := range list {
		converted[i] = convert(value)
	}
	return converted
}
