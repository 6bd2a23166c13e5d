"""What the web app asks of the package. Each public function of these modules takes and gives plain data."""
