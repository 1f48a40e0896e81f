// What the comparison of the state with the accessibility tree asks about elements.
const listed = [];

// The element and what it is drawn in, through slots and shadow roots.
function lineage(element) {
  const parent = element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;
  return parent ? [element, ...lineage(parent)] : [element];
}

function allElements(root) {
  return [...root.querySelectorAll("*")].flatMap((el) => (el.shadowRoot ? [el, ...allElements(el.shadowRoot)] : el));
}

function isTiny(element) {
  const { width, height } = element.getBoundingClientRect();
  return width <= 1 || height <= 1;
}

const clips = (element) => getComputedStyle(element).overflow !== "visible";

window.probe = {
  noteListed: (element, id) => listed.push({ element, id }),
  idsOf: (element) => listed.filter((entry) => entry.element === element).map(({ id }) => id),
  hasNoArea: (element) => lineage(element).some((box) => box !== document.body && clips(box) && isTiny(box)),
  isBehindModal(element) {
    const modals = allElements(document).filter((el) => el.matches("[aria-modal=true]") && el.checkVisibility());
    return modals.length > 0 && !modals.some((modal) => lineage(element).includes(modal));
  },
};
