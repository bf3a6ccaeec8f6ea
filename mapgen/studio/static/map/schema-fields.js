// Form fields for a stage's options, made from the JSON schema of its options model.
import { h, select, sentenceCase } from "../shared/dom.js";
import { formField, mistakeAt } from "./mistakes.js";

/** Fields that write into `values` as they are changed. `path` is where those are in a preset. */
export function fieldsFor(schema, values, path, root = schema) {
  return Object.entries(schema.properties ?? {}).map(([key, property]) => {
    const [branches, here] = [branchesOf(property, root), `${path}.${key}`];
    const [first] = branches;
    if (branches.length === 1 && first.properties) {
      values[key] ??= structuredClone(property.default ?? {});
      const help = h("p", { class: "hint" }, property.description ?? first.description);
      return h(
        "details",
        { "data-key": key },
        h("summary", {}, sentenceCase(key)),
        h("div", { class: "stack" }, help, fieldsFor(first, values[key], here, root)),
        mistakeAt(here),
      );
    }
    const set = (value) => {
      if (value === undefined) delete values[key];
      else values[key] = value;
    };
    const value = key in values ? values[key] : property.default;
    const control = controlFor(branches, value, set, property);
    return formField(sentenceCase(key), here, control, property.description ?? schema.description);
  });
}

function branchesOf(schema, root) {
  if (schema.$ref) return branchesOf(root.$defs[schema.$ref.split("/").pop()], root);
  const union = schema.anyOf ?? schema.oneOf;
  return union ? union.flatMap((each) => branchesOf(each, root)) : [schema];
}

const isNumber = (schema) => ["integer", "number"].includes(schema.type);

function listed(schema) {
  if ("const" in schema) return [schema.const];
  return schema.enum ?? { boolean: [true, false], null: [null] }[schema.type];
}

function controlFor(branches, value, set, property) {
  const types = branches.filter((each) => each.type !== "null");
  // An emptied field means "unset" where that is allowed, and otherwise the default.
  const empty = types.length < branches.length ? null : property.default;
  const placeholder = empty === null ? "automatic" : `${empty ?? ""}`;
  const only = types.length === 1 ? types[0] : {};
  if (only.type === "boolean" && branches.length === 1) {
    return h("input", { type: "checkbox", checked: value, onchange: (e) => set(e.target.checked) });
  }
  if (branches.every(listed)) {
    const words = { true: "yes", false: "no", null: "automatic" };
    return select(
      branches.flatMap(listed).map((each) => [each, words[each] ?? `${each}`]),
      value,
      set,
    );
  }
  if (isNumber(only))
    return numberInput(only, value, (number) => set(number ?? empty), { placeholder });
  if (only.type === "string") {
    return h("input", { value, placeholder, oninput: (e) => set(e.target.value || empty) });
  }
  if (only.prefixItems?.every(isNumber) && Array.isArray(value)) {
    const items = [...value];
    const inputs = only.prefixItems.map((item, at) =>
      numberInput(item, items[at], (number) => set([...Object.assign(items, { [at]: number })])),
    );
    return h("span", { class: "row" }, inputs);
  }
  return jsonInput(value, (parsed) => set(parsed ?? empty));
}

function numberInput(schema, value, set, props = {}) {
  return h("input", {
    type: "number",
    min: schema.minimum ?? schema.exclusiveMinimum,
    max: schema.maximum,
    step: schema.type === "integer" ? 1 : 0.01,
    value,
    oninput: (event) => set(event.target.value === "" ? null : Number(event.target.value)),
    ...props,
  });
}

/** For lists and mappings. What is not JSON goes to the server as text, which explains what is due. */
function jsonInput(value, set) {
  const oninput = ({ target }) => {
    try {
      set(target.value.trim() ? JSON.parse(target.value) : null);
    } catch {
      set(target.value);
    }
  };
  const text = typeof value === "object" && value !== null ? JSON.stringify(value) : value;
  return h("textarea", { value: text, placeholder: "JSON", spellcheck: false, oninput });
}
