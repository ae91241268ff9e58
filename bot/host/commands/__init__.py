"""What people can ask of the host, by command or by pressing a control."""
