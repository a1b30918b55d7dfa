-- The folder to which an INSERT over input that ends adds its files, so that what a crash cut short can be finished.
ALTER TABLE weir.jobs ADD delivery_folder text;
