export const WorkBar = () => <p>Bar</p>;
