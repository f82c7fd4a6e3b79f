"""What people do: start a shift, file a report, pass a week. One transaction each."""
