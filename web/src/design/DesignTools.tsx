export const DesignTools = ({ shown }: { shown: boolean }) => <p>{shown}</p>;
