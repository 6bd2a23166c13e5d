export const RollsPage = () => <p>Rolls</p>;
