package views

import "testing"

func TestKeysWorkUnderAKoreanInputMethod(t *testing.T) {
	// The input method joins keys into syllables where it can.
	for korean, latin := range map[string]string{"ㅅ ㅅ ㅆ ㄴ": "t t T s", "ㅓ ㅓ ㅡ ㄹ ㅅ": "j j m f t", "서 늘 ㅅ": "t j s m f t"} {
		got := example(t, 100, 30).keys(korean).text()
		if want := example(t, 100, 30).keys(latin).text(); got != want {
			t.Errorf("%s shows\n%s\nand %s shows\n%s", korean, got, latin, want)
		}
	}
}

func TestKoreanStaysTextWhileItIsTyped(t *testing.T) {
	example(t, 100, 30).keys(": 한 글").shows(":한글")
}
