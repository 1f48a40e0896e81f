// Long enough that a virtual list draws only a part, and with names that hold one another.
export const countries = `Albania, Algeria, Angola, Argentina, Australia, Austria, Belgium, Bolivia, Brazil, Bulgaria,
  Canada, Chile, China, Colombia, Croatia, Denmark, Ecuador, Egypt, Equatorial Guinea, Estonia, Finland, France,
  Georgia, Germany, Ghana, Greece, Guinea, Hungary, Iceland, India, Indonesia, Ireland, Italy, Japan, Kenya, Latvia,
  Mexico, Morocco, Nepal, Niger, Nigeria, Norway, Peru, Poland, Portugal, Romania, Senegal, Spain, Sweden, Thailand,
  Tunisia, Uganda, Uruguay, Vietnam, Zambia`.split(/,\s+/);

export const sizes = ["Small", "Medium", "Large"];
export const skills = ["Design", "Finance", "Legal", "Marketing", "Sales", "Support"];
export const plans = ["Free", "Team", "Business"];

export const dialCodes = [
  { value: "FR", label: "France +33" },
  { value: "GE", label: "Georgia +995" },
  { value: "DE", label: "Germany +49" },
  { value: "GH", label: "Ghana +233" },
];

export const option = (label) => ({ value: label, label });

const branch = (label, ...children) => ({ ...option(label), children });

export const places = [
  branch("Asia", branch("Japan", option("Kyoto"), option("Osaka"))),
  branch("Europe", branch("France", option("Lyon"), option("Nice")), branch("Italy", option("Rome"))),
];

const cities = ["Berlin", "Bern", "Lima", "Linz", "Lisbon", "Oslo", "Zagreb", "Zürich"];

// The request makes the options arrive late, as from a real server.
export async function searchCities(query) {
  if (!query) return [];
  const response = await fetch(`/slow?ms=250&q=${encodeURIComponent(query)}`);
  await response.text();
  return cities.filter((city) => city.toLowerCase().includes(query.toLowerCase()));
}
