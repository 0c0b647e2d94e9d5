package rust

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
)

func TestCommonGenericCodeIsNotCompiledAgain(t *testing.T) {
	t.Parallel()
	var workspace language.Workspace
	t.Cleanup(func() { assert.NoError(t, workspace.Close()) })
	ctx := language.NewContext(t.Context(), &workspace)
	tools, err := spec.Locate()
	require.NoError(t, err)
	objectSize := func(value string) int {
		require.NoError(t, ctx.WriteFile(programFile, []byte(`fn main() {
    let mut counts = std::collections::BTreeMap::<String, `+value+`>::new();
    *counts.entry("a".to_string()).or_default() += 1;
}`)))
		require.NoError(t, tools.(*toolchain).run(ctx, compileStage, programFile, "--emit=obj", "-Ccodegen-units=1"))
		object, err := ctx.ReadFile("program.o")
		require.NoError(t, err)
		return len(object)
	}
	assert.Less(t, 5*objectSize("usize"), objectSize("u16"))
}

func TestTheReadyInstancesBringNoNameIntoScope(t *testing.T) {
	for _, name := range []string{"gg_instances", "panic_abort"} {
		assert.Equal(t, language.Compile, rejected(t, "use "+name+";\nfn main() {}").Band, name)
	}
	assert.Contains(t, rejected(t, "fn main() { each!(drop: <u8>); }").Message, "cannot find macro `each`")
}

func TestAFaultInsideReadyCodeKeepsItsCheckAndTheAuthorsLine(t *testing.T) {
	for statement, message := range map[string]string{
		`vec![i32::MAX, 1].iter().sum::<i32>();`:                         "attempt to add with overflow",
		`vec![1usize][std::hint::black_box(3)];`:                         "the len is 1 but the index is 3",
		`"x".parse::<i32>().unwrap();`:                                   "InvalidDigit",
		`let _ = &"é"[std::hint::black_box(1)..];`:                       "not a char boundary",
		`vec![1.0, f64::NAN].sort_by(|a, b| a.partial_cmp(b).unwrap());`: "on a `None` value",
		`std::panic::set_hook(Box::new(|_| ())); panic!();`:              "the program aborted",
	} {
		t.Run(message, func(t *testing.T) { failsAtItsLine(t, "", statement, message) })
	}
}

func TestAnInconsistentOrderFailsAtTheSort(t *testing.T) {
	const coin = `thread_local!(static N: std::cell::Cell<u64> = 1.into()); ` +
		`fn coin() -> bool { N.set(N.get() * 48271 % 2147483647); N.get() % 2 == 0 }`
	for _, call := range []string{
		"sort_by(|_, _| coin().cmp(&coin()))", "sort_by_key(|_| coin())",
		"sort_unstable_by(|_, _| coin().cmp(&coin()))", "sort_unstable_by_key(|_| coin())",
	} {
		t.Run(call, func(t *testing.T) {
			failsAtItsLine(t, coin, "loop { vec![0u64; 5000]."+call+"; }", "does not correctly implement a total order")
		})
	}
}

func failsAtItsLine(t *testing.T, items, statement, message string) {
	t.Helper()
	outcome, err := newImporter(t).box.RunJob(t.Context(), sandbox.Job{Source: items + "\nfn main() {\n" + statement + "\n}"})
	require.NoError(t, err)
	require.NotNil(t, outcome.Failure)
	assert.Contains(t, outcome.Failure.Text, message)
	require.NotNil(t, outcome.Failure.Location)
	assert.EqualValues(t, 3, outcome.Failure.Location.Line)
}

// An unstable sort by the key and then the position is what a stable sort by the key must give.
func TestTheSharedSortIsStableForEverySizeOfElement(t *testing.T) {
	assert.Equal(t, []string{"48"}, newImporter(t).logs(`
use std::fmt::Debug;

fn check<T: Clone + Debug + Ord>(keys: &[u8], make: impl Fn(u8, usize) -> T, key: impl Fn(&T) -> u8) {
    let given: Vec<T> = keys.iter().enumerate().map(|(i, &k)| make(k, i)).collect();
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_unstable_by_key(|&i| (keys[i], i));
    let expected: Vec<T> = order.iter().map(|&i| given[i].clone()).collect();
    let (mut by, mut by_key, mut whole, mut unstable) = (given.clone(), given.clone(), given.clone(), given);
    by.sort_by(|a, b| key(a).cmp(&key(b)));
    by_key.sort_by_key(&key);
    whole.sort();
    unstable.sort_unstable();
    assert_eq!((by, by_key, whole), (expected.clone(), expected, unstable));
}

fn main() {
    let (mut seed, mut checked) = (1u64, 0);
    for len in [0, 1, 2, 3, 7, 20, 21, 33, 64, 65, 500, 5000] {
        for spread in [1, 2, 10, 256] {
            let keys: Vec<u8> = (0..len).map(|_| { seed = seed * 48271 % 2147483647; (seed % spread) as u8 }).collect();
            check(&keys, |_, _| (), |_| 0);
            check(&keys, |k, _| k, |&k| k);
            check(&keys, |k, i| [k, !i as u8, (i >> 8) as u8], |x| x[0]);
            check(&keys, |k, i| (k, i.to_string()), |x| x.0);
            check(&keys, |k, i| (k, [!(i as u128); 5]), |x| x.0);
            checked += 1;
        }
    }
    println!("{checked}");
}`))
}
