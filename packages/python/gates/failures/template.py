import jinja2

template = jinja2.Template("{{ order.total }}")
template.render()  ### program_throw "(?s)library frames omitted.*'order' is undefined"
