package opening

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
)

// CheckFiles lists each file of which a sandbox could not show a view, all in one turn.
func CheckFiles(ctx context.Context, options sandbox.Options, images bool, paths []string) error {
	if len(paths) == 0 {
		return nil
	} else if !options.Grants.Allows("views.open_file") {
		return fmt.Errorf("cannot show the agent %s: it is not granted views.open_file, which is part of %s", paths[0], operation.ReadFile)
	}
	box, err := sandbox.New(options)
	if err != nil {
		return err
	}
	box.Views().SetImages(images)
	var problems []error
	for _, path := range paths {
		_, err := box.Views().OpenFile(ctx, path, nil, nil, nil)
		if failure, failed := errors.AsType[*apierror.Error](err); failed {
			err = fmt.Errorf("cannot show the agent %q: %s", path, failure.Message)
		} else if !utf8.ValidString(path) {
			err = fmt.Errorf("cannot show the agent %q: no program can spell a name that is not UTF-8", path)
		}
		problems = append(problems, err)
	}
	return errors.Join(append(problems, box.Close())...)
}

// ShowFiles is Plan.Run for the program that opens a view of each file.
func ShowFiles(ctx context.Context, box *sandbox.Sandbox, paths []string) (source string, err error) {
	files := make([]language.FileView, len(paths))
	for i, path := range paths {
		files[i].Path = path
	}
	if source, err = box.Language().FileProgram(files); err == nil {
		_, err = box.RunOwnOnce(ctx, source)
	}
	return source, err
}
