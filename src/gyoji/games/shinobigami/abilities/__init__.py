"""What plugs into the rules' moments: each verb of a ninpo, and each way to react."""
