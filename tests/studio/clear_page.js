// Puts the page back as a first visit finds it. False means that it must be loaded anew.
async () => {
  if (location.pathname === "/grid") {
    // The next image starts afresh, and the headline tells when it has come.
    document.getElementById("headline").replaceChildren();
    document.getElementById("toast").hidden = true;
    return true;
  }
  if (location.pathname !== "/") return false;
  const modules = ["map/state", "map/actions", "map/roll-form", "shared/dom"];
  const [{ state, update, FIRST_STATE }, { refreshMap }, { resetForm }, { dismiss }] =
    await Promise.all(modules.map((name) => import(`/static/${name}.js`)));
  if (state.isBusy) return false;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  document.activeElement.blur();
  await refreshMap(() => {});
  update({ ...FIRST_STATE, choices: state.choices });
  if (localStorage.getItem("mapgen.form")) await resetForm(); // each change is remembered
  for (const fold of document.querySelectorAll("details[open]")) fold.open = false;
  dismiss();
  localStorage.clear();
  return true;
};
