interface Item {
  name: string;
  price: number;
}

interface Coupon {
  percent: number;
}

const COUPONS: Record<string, Coupon> = { spring: { percent: 10 } };

export function discounted(total: number, code: string): number {
  const coupon = COUPONS[code];
  return total * (1 - coupon.percent / 100); // fault: exception
}

// fault: the next line is slow
export function sortByPrice(items: Item[]): Item[] {
  const until = Date.now() + 300;
  let sorted = items;
  while (Date.now() < until) sorted = [...items].sort(byPrice);
  return sorted;
}

function byPrice(a: Item, b: Item): number {
  return a.price - b.price;
}
