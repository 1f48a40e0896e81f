package secrets

import (
	"errors"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

func parseOTPURL(value string) (*otp.Key, error) {
	if !strings.HasPrefix(strings.ToLower(value), "otpauth:") {
		return nil, errors.New("not an otpauth address")
	}
	return otp.NewKeyFromURL(value)
}

// oneTimeCode takes a seed as sites show it, in groups and in either case, or the address in their QR code.
// It gives no cause for a failure, since the library's would quote the seed.
func oneTimeCode(value string, at time.Time) (code string, ok bool) {
	const maxDigits = 10
	seed, options := value, totp.ValidateOpts{Digits: otp.DigitsSix}
	if key, err := parseOTPURL(value); err == nil && strings.EqualFold(key.Type(), "totp") {
		seed = key.Secret()
		options = totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm()}
	}
	if seed == "" || options.Digits < otp.DigitsSix || options.Digits > maxDigits {
		return "", false
	}
	code, err := totp.GenerateCodeCustom(withoutSeparators(seed), at, options)
	return code, err == nil
}
