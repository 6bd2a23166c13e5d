export const Results = () => <p>Results</p>;
