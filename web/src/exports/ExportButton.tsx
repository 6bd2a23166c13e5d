export const ExportButton = () => <p>Export</p>;
