// Sorts the styles of a kind under the headings that the playground shows.

const websiteStyles = ["pill", "score", "panel", "stack", "seal", "laurel"];
const fioriStyles = ["editable", "editable-disabled", "standard", "accented"];
const headings = ["Website badges", "README badges", "Layouts", "States", "Stars", "SAP Fiori"];

function getHeading(kind, name, itemStyles) {
  if (kind === "badge") return websiteStyles.includes(name) ? "Website badges" : "README badges";
  if (kind === "stepper") return "States";
  if (fioriStyles.includes(name)) return "SAP Fiori";
  return itemStyles.includes(name) ? "Stars" : "Layouts";
}

// Returns [heading, names] for each heading that has any of `names`. `itemStyles` are the styles of a rating.
export function groupStyles(kind, names, itemStyles) {
  const groups = headings.map((heading) => [heading, names.filter((name) => getHeading(kind, name, itemStyles) === heading)]);
  return groups.filter(([, members]) => members.length);
}
