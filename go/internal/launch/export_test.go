package launch

import "testing"

// PretendKernel has the launcher use no more than one version of Landlock, or find none, until the test ends.
func PretendKernel(t *testing.T, version int, missing error) {
	actual := kernelABI
	t.Cleanup(func() { kernelABI = actual })
	kernelABI = func() (int, error) {
		abi, err := actual()
		if missing != nil {
			err = missing
		}
		return min(abi, version), err
	}
}
