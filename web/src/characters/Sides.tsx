export const Sides = () => <p>Sides</p>;
