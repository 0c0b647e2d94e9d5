package toolbox

import (
	"cmp"
	"reflect"
	"strings"

	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/sdk"
	"example.com/gg/internal/sdk/shell"
)

// Failure words an operation's error, with its code as the descriptions spell it.
func Failure(failure *apierror.Error) string {
	return "Error " + snake(string(failure.Code)) + ": " + failure.Message
}

// Result words what an operation returned. A text is not quoted, so that a model reads it as it would a view.
// show is offered each image of an outside tool's, and says whether the model will see it.
func Result(row operation.Row, value reflect.Value, show func(model.Image) bool) string {
	switch {
	case sdk.MethodOf(row).Result() == nil:
		return "ok"
	case row.ID == "views.open_file" || row.ID == "skills.read_skill":
		return "It is shown after this reply's results." // by the operation itself, and a second copy would only cost tokens
	case row.ID == operation.ToolCall.ID:
		return outsideResult(value.String(), show)
	case row.ID == "shell.shell":
		// The output has both streams already.
		result := value.Interface().(shell.Result)
		value = reflect.ValueOf(struct {
			ExitCode  *int32
			Output    string
			Truncated bool
		}{result.ExitCode, result.Output, result.Truncated})
	}
	return cmp.Or(block(value), "[empty]")
}

// block writes a list an item to a line, and a record a field to a line, with texts of several lines last.
func block(v reflect.Value) string {
	var lines, texts []string
	switch v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Slice:
		for _, item := range v.Seq2() {
			lines = append(lines, inline(item))
		}
	case reflect.Struct:
		for _, field := range wire.Fields(v.Type()) {
			switch name, value := snake(field.Name), v.Field(field.Index); {
			case wire.IsVariant(v.Type()):
				if !value.IsNil() {
					return block(value.Elem())
				}
			case value.Kind() == reflect.String && strings.Contains(value.String(), "\n"):
				texts = append(texts, name+":\n"+value.String())
			default:
				lines = append(lines, name+": "+inline(value))
			}
		}
	default:
		return inline(v)
	}
	return strings.Join(append(lines, texts...), "\n")
}

// inline writes a value as JSON.
func inline(v reflect.Value) string {
	var parts []string
	switch v = reflect.Indirect(v); {
	case !v.IsValid():
		return "null"
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, inline(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.Kind() == reflect.Struct:
		for _, field := range wire.Fields(v.Type()) {
			parts = append(parts, encode(snake(field.Name))+":"+inline(v.Field(field.Index)))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case isEnum(v.Type()):
		return encode(snake(v.String()))
	}
	return encode(v.Interface())
}
