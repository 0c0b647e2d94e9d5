package gates_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/gates"
	"example.com/gg/internal/agent/heal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
)

func healing(t *testing.T, arm *language.Registered) error {
	var problems gates.Problems
	recovers := func(name, reply, want string) {
		if got, applied := heal.Heal(reply, arm, config.Default().Healing); got != want {
			problems.Addf("%s is not recovered, after the steps %v", name, applied)
		}
	}
	programs := map[string]string{"a closing tag in a string": gates.Marked(t, arm, "a </think> b")}
	for _, folder := range []string{".", "wire", "imports", "failures"} {
		for stem, program := range gates.Programs(t, arm, folder) {
			programs[folder+"/"+stem] = program
		}
	}
	for name, program := range programs {
		recovers(name+", bare,", program, program)
		recovers(name+", between sentences,", "Here it is:\n\n"+program+"\nThat should work.", program)
		for _, tag := range []string{arm.ID, arm.Name, strings.TrimPrefix(arm.Extensions[0], ".")} {
			recovers(name+", fenced as "+tag+",", "<think>\nA plan.\n</think>\nI saw:\n```\n1 failed\n```\n```"+tag+"\n"+program+"```\n", program)
		}
	}
	return problems.Err()
}

func TestHealingRecoversEveryProgramByteForByte(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) { assert.NoError(t, healing(t, arm)) })
}

func TestTheGateCatchesAMissingLexicon(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		bare := gates.WithDescriptor(arm, func(d *language.Descriptor) { d.Lexicon = language.Lexicon{} })
		assert.ErrorContains(t, healing(t, bare), "a closing tag in a string, bare, is not recovered")
	})
}
