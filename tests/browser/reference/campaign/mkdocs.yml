site_name: Odd Names
plugins: [companion]
