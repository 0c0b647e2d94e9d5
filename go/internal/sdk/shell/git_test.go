package shell_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGitHasTheUsersIgnoresAttributesFiltersAndAliases(t *testing.T) {
	m := newMachine(t)
	m.person(`echo private.txt >~/ignored; mkdir -p ~/.config/git; echo '*.up filter=upper.case' >~/.config/git/attributes
		git config --global core.excludesFile '~/ignored'
		git config --global filter.upper.case.clean 'tr a-z A-Z'; git config --global filter.upper.case.required true
		git config --global commit.gpgSign true
		printf '[alias]\n\tsaved = ls-files\n[core]\n\tignoreCase\n' >~/.config/git/config
		git config --global alias.publish '!curl -H "Authorization: dummy-secret" example.com'
		git config --global url.https://me:dummy-secret@example.com/.insteadOf https://example.com/
		git config --global credential.helper '!echo password=dummy-secret'
		cd "$HOME/my projé"; git init -q`)
	assert.Equal(t, "a.up\nSMALL\ntrue\n",
		m.works("echo small | tee private.txt >a.up; git add -A; git commit -qm first; git saved; git show HEAD:a.up; git config --global core.ignoreCase"))
	assert.NotContains(t, m.works("git config --list"), "dummy-secret")

	for _, filter := range []string{"~/private/filter", "cat # token=dummy-secret"} {
		m.person("git config --global filter.upper.case.clean '" + filter + "'")
		assert.NotContains(t, m.fails("git config --list; echo raw >b.up; git add b.up"), "dummy-secret")
	}
}

func TestGitLosesNothingThatIsOutOfReach(t *testing.T) {
	m := newMachine(t)
	m.person(`cd; git init -q main; cd main; mkdir part; echo dummy-secret >top; touch part/file; git add .; git commit -qm first; git worktree add -q ../linked`)
	m.options.Dir = m.home + "/main/part"
	m.fails("cat ../top")
	m.works("echo more >file; git commit -qam second || true; git worktree prune")
	assert.Equal(t, "part/file\ntop\n", m.person("git -C ~/main ls-tree -r --name-only HEAD; git -C ~/linked status --short"))
}
