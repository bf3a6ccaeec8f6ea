// Describing the page anew, and changing only what differs. A control that stays is never
// replaced, so it keeps its focus, its caret, its scroll position and a click that is under way.
// Handlers therefore reach their element through the event, never through a variable.

/** What a user changes directly, and what must therefore be compared with the element itself. */
const LIVE = ["value", "checked", "selectedIndex"];
const described = new WeakMap();

/** The fields that hold typing which has not been entered or left. Nothing overwrites that. */
export const drafts = new WeakSet();
const isCheckbox = (control) => control.type === "checkbox";
addEventListener("input", ({ target }) => isCheckbox(target) || drafts.add(target), true);
addEventListener("focusout", ({ target }) => drafts.delete(target));

/** An element. `props` are properties, or attributes where the name has a dash or is read-only. */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodesOf(children));
  describe(element, props);
  return element;
}

/** Make an element's content like `children`. Give siblings that come and go a data-key. */
export function fill(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = nodesOf(children).map((wanted) => {
    const at = spare.findIndex((node) => kindOf(node) === kindOf(wanted));
    return at < 0 ? wanted : patch(spare.splice(at, 1)[0], wanted);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** Drop what was typed into a field, and show what it was last described with. */
export function revert(field) {
  drafts.delete(field);
  describe(field, described.get(field));
}

const nodesOf = (children) =>
  children
    .flat(Infinity)
    .filter((each) => each || each === 0)
    .map((each) => (each instanceof Node ? each : new Text(each)));

const kindOf = (node) => `${node.nodeName} ${node.type} ${node.dataset?.key}`;

function patch(node, wanted) {
  if (node instanceof Element) {
    fill(node, [...wanted.childNodes]);
    describe(node, described.get(wanted));
  } else if (node.data !== wanted.data) {
    node.data = wanted.data;
  }
  return node;
}

function describe(element, props) {
  const before = described.get(element) ?? {};
  described.set(element, props);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name] ?? null;
    if (LIVE.includes(name)) setLive(element, name, value ?? "");
    else if (value !== (before[name] ?? null)) set(element, name, value);
  }
}

function setLive(element, name, value) {
  // An empty bar has no value, and an empty option has its text, until either is given one.
  const differs = `${element[name]}` !== `${value}` || element.matches("progress, option");
  if (differs && !drafts.has(element)) element[name] = value;
}

function set(element, name, value) {
  const isAttribute = name.includes("-") || ["class", "list", "role"].includes(name);
  if (value === null && !name.startsWith("on")) element.removeAttribute(name);
  else if (isAttribute) element.setAttribute(name, value);
  else element[name] = value;
}
